"""What `builds.plugin` changes in a running dbt.

dbt has no hook for any of it, so these modules replace a few of its methods. That is why its minor
version is pinned.
"""
