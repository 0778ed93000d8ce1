"""Language: words, terms, similarity and claims."""
