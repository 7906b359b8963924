"""The `spiderbot` command and terminal play."""
