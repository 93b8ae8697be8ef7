"""What `import dealerless` offers. Import it from there: these modules' names may change."""
