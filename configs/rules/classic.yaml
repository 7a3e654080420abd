description: Eights are wild, draw as often as you like, one hand decides.
