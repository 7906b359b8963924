"""Each dialogue, written once as plain values. Chat and the browser only draw them."""
