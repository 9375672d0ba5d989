"""The editor's decisions: settings, a calendar of daily boards, review notes and bans."""
