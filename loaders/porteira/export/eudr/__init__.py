"""The geolocation files of the EU deforestation regulation."""
