"""Your own tokenizers. Each is a function from a text to a list of tokens, which params.yaml may name.

For `tokenizer: stems`, add this below:

    def stems(text):
        return [word[:5] for word in text.split()]
"""
