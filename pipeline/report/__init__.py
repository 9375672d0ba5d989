"""Reports: banks and studies, described and held against the published figures."""
