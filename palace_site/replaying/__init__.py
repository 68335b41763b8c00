"""`palace replay`: a recorded game in the terminal, or as one HTML file."""
