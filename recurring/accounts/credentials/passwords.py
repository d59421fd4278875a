from werkzeug.security import check_password_hash, generate_password_hash

from recurring.accounts.user import User
from recurring.invalid import Invalid, clean_text

SHORTEST_PASSWORD = 10


def hash_password(password: str) -> str:
    if len(_clean(password)) < SHORTEST_PASSWORD:
        raise Invalid("password", f"The password needs at least {SHORTEST_PASSWORD} characters.")
    return generate_password_hash(password)


def password_matches(user: User | None, password: str) -> bool:
    if user is None:
        # As slow as a real check, so that timing does not tell which emails have accounts.
        generate_password_hash(_clean(password))
        return False
    return check_password_hash(user.password_hash, _clean(password))


def _clean(password: str) -> str:
    return clean_text("password", password, 1000)
