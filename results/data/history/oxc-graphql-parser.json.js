document.currentScript.json="{\n  \"format\": 1,\n  \"impl\": \"oxc-graphql-parser\",\n  \"runs\": []\n}\n";
