"""The wording of the sample contracts, and the builder that sets it in Word's styles."""
