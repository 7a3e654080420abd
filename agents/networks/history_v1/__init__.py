"""`mlp_v1` with a small sequence model over the seat's latest tokens, so that the two differ in that alone.

Each token is embedded with its place and with the token before it, which tells what a draw was made on. A few heads of
attention then read the sequence, with queries from the observation, and add what they find to the first hidden layer.
"""
