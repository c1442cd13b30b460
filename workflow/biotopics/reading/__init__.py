"""Files as people save them, turned into streams, lines and rows. It knows no biology."""
