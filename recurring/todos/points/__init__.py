"""What to-dos are worth, and what members have earned and been paid.

Points are stored and added up as whole hundredths, so that pocket money of 0.50 is exact.
"""
