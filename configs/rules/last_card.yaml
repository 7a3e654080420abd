description: Call your last card, or draw two if someone catches you.
last_card: catch
