"""The site as an installable app: its manifest and its service worker."""
