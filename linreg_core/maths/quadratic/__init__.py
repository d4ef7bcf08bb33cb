"""What only a squared loss allows: reduced rows, the exact answer, leaps, limits, forecasts, ellipses."""
