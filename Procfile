release: python -m recurring migrate
web: gunicorn app:app --preload --threads 4 --graceful-timeout 20
worker: python workers.py
