known_issues:
