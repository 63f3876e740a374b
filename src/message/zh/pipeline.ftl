pipeline-damaged-manifest = plan.json 已损坏：{ $cause }。
pipeline-newer-manifest = plan.json 的版本为 { $version }，需要更新的 Reseat。
