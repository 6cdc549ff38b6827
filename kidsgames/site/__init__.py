"""The course as a static web site, on which Python runs in the visitor's browser."""
