"""The fitted weights of both searches. `manifest.json` says where each file came from."""
