"""Printed references and unit cards."""
