"""The scheduler: turns due tasks into to-dos and runs, and works out when each task runs next."""
