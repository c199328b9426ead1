# Vertex AI's endpoints and models, and TPUs of both architectures.
aiplatform/projects/demo/locations/us-central1/endpoints/11: {displayName: scores}
aiplatform/projects/demo/locations/us-central1/endpoints/12: {displayName: labels}
aiplatform/projects/demo/locations/us-central1/models/21: {displayName: custom, supportedDeploymentResourcesTypes: [DEDICATED_RESOURCES]}
aiplatform/projects/demo/locations/us-central1/models/22: {displayName: automl, supportedDeploymentResourcesTypes: [AUTOMATIC_RESOURCES]}
tpu/projects/demo/locations/us-central2-b/nodes/old: {apiVersion: V1, acceleratorType: v2-8, state: READY}
tpu/projects/demo/locations/us-central2-b/nodes/trainer:
  {apiVersion: V2, acceleratorType: v4-8, acceleratorConfig: {type: V4, topology: 2x2x1}, cidrBlock: 10.130.0.0/20, state: READY, networkConfig: {network: projects/demo/global/networks/default}}
