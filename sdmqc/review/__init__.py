"""What people decide: the queue, the spreadsheet that they fill in, and the decisions that last."""
