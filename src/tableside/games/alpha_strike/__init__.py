"""Alpha Strike (Commander's Edition, 7th printing): ground combat."""
