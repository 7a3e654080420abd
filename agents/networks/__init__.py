"""Policy files, and a frozen folder for each network."""
