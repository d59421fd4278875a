"""An occurrence's key, its record, the to-do that it makes, and moving one."""
