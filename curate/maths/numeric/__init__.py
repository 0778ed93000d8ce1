"""One evaluator, and one comparer."""
