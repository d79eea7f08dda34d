"""Astro Inferno: mythic space horror, where low rolls are good and good rolls add to the story."""
