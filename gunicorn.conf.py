"""gunicorn reads this by itself, from the folder that it starts in."""

# Few of them work at once: see recurring/admission/slots.py.
threads = 64
preload_app = True
graceful_timeout = 20
# A router keeps a connection for 90 seconds, and fails a request that we hang up on first.
keepalive = 95
# A proxy on this machine may pass on a visitor's SCRIPT_NAME header, which would change the path.
forwarder_headers = ""
# A platform may turn the access log on. Paths hold secrets and queries hold searches, so it gets
# only the route's pattern, and no Referer.
access_log_format = "%(h)s %(m)s %({recurring.route}e)s %(s)s %(b)s %(M)sms"
