"""A monitor, and the job that pings it."""


class Monitor:
    def __init__(self, site, account, schedule="0 3 * * *", grace=1800):
        self.site, self.account = site, account
        self.task = account.task("Backup", schedule, action={"type": "monitor", "grace": grace})
        self.url = account.get(f"{self.task}/secret")["ping_url"]

    def ping(self, when=None, path="", **options):
        if when:
            self.site.at(when)
        return self.site.app.test_client().open(self.url + path, **options)

    @property
    def log(self):
        runs = self.account.runs(self.task)
        return [
            ((run["scheduled_for"] or "")[5:16], run["reason"] or run["status"]) for run in runs
        ]
