pipeline-damaged-manifest = plan.json is damaged: { $cause }.
pipeline-newer-manifest = plan.json has version { $version }, which needs a newer Reseat.
