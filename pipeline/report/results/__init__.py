"""`results`: how hard boards were for those who played them, beside how we graded them."""
