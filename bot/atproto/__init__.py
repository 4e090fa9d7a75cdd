"""What any AT Protocol client needs: guarded fetches, repos, posts, sessions and OAuth."""
