"""Running the site: the web server, and the worker and beat inside its process."""
