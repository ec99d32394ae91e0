"""The kernel: pieces, hooks, plugin selection and the step loop. It imports no other subpackage."""
