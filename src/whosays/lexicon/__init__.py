"""The bundled word lists."""
