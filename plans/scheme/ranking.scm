(use-ranking! 1 (list))
