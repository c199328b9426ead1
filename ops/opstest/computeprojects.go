package opstest

func init() {
	handlers["projects.setDefaultNetworkTier"] = copying("networkTier", "defaultNetworkTier")
	handlers["projects.setCloudArmorTier"] = copying("cloudArmorTier", "cloudArmorTier")
	handlers["projects.setCommonInstanceMetadata"] = setItems("commonInstanceMetadata", checkMetadata)
}
