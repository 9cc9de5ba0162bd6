"""Due work: the database holds it, and Celery carries it out."""
