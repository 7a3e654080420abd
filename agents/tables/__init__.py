"""Tables with players in their seats, and the environments that seat opponents round a learner."""
