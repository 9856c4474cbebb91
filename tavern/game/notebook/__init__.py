"""The barkeep's notebook. It reads only a `Desk`, so it can give nothing away."""
