from django import template

from palace_site.workers import heartbeats

register = template.Library()
register.simple_tag(heartbeats.running_workers)
