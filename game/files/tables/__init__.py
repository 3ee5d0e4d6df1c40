"""Payout tables: a row a round and a column an arm, as people really save them."""
