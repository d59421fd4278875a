"""WebDAV's methods on calendars: properties, reports and sync tokens."""
