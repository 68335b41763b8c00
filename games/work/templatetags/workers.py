from django import template

from games.work import heartbeats

register = template.Library()
register.simple_tag(heartbeats.running_workers)
