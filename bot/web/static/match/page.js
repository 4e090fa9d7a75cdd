// Fills the page from the record that it holds.
