"""What a database needs once it has been put back from a backup, on either kind of database."""
