"""A whole network in its smallest form: one hidden layer over the observation's bytes.

To add it, or one of your own, copy this folder into `agents/networks/` and give it a line in `NETWORKS`. Then

    crazy-eights train --set network.kind=flat_v1 --set network.hidden=256
"""
