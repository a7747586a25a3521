"""The rules of DragonNet's round (sections 7 and 8), which `actions` and `combat` call on."""
