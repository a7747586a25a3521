"""Item models, delegates and views that draw the blocks of a layout."""
