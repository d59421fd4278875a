release: python -m recurring migrate
web: gunicorn app:app
worker: python workers.py
