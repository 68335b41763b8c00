from rest_framework.routers import SimpleRouter

from games.api.championships import ChampionshipViewSet
from games.api.groups import GroupViewSet
from games.api.players import PlayerViewSet
from games.api.rounds import RoundViewSet, SessionViewSet

router = SimpleRouter(use_regex_path=False)
router.register("groups", GroupViewSet)
router.register("players", PlayerViewSet)
router.register("championships", ChampionshipViewSet)
router.register("sessions", SessionViewSet)
router.register("rounds", RoundViewSet)

urlpatterns = router.urls
