"""R's random stream, and the methods that turn its uniforms into samples and variates."""
