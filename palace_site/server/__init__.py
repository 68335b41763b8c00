"""The production web server: uvicorn, and how it is kept from waiting on any one visitor."""
